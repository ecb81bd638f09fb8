@param String title
@param java.util.List<String> names
@if(!names.isEmpty())
<details class="panel" open="${names.size() <= 60}"><summary><b>${title}</b></summary>
  <p class="names">@for(String name : names)<code>${name}</code> @endfor</p>
</details>
@endif
