@param String title
@param java.util.Map<String, Long> counts
@if(!counts.isEmpty())
<details class="panel reasons" open="${counts.size() <= 8}"><summary><b>${title}</b><span class="quiet">${NumberText.count(counts.size(), "reason")}</span></summary>
  @template.bars(PageModel.reasons(counts))
</details>
@endif
