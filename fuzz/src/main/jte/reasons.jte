@param String title
@param java.util.Map<String, Long> counts
@if(!counts.isEmpty())
!{var groups = ReasonGroup.of(counts);}
<details class="panel reasons" open="${groups.size() <= 8}"><summary><b>${title}</b><span class="quiet">${NumberText.count(groups.size(), "reason")}</span></summary>
  @for(ReasonGroup group : groups)
    @if(group.members().size() == 1)
      <p class="reason"><span>${NumberText.number(group.count())}</span>${group.title()}</p>
    @else
      <details class="reason"><summary><span>${NumberText.number(group.count())}</span>${group.title()}</summary>@template.bars(PageModel.reasons(group.members()))</details>
    @endif
  @endfor
</details>
@endif
