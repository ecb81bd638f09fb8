@import dev.miracle.fuzz.triage.SavedFinding
@param FindingCard card
@param boolean open
!{SavedFinding found = card.found;}
<details class="finding panel" id="${card.anchor()}" open="${open}">
  <summary><b>${card.entry.title()}</b> <a class="anchor" href="#${card.anchor()}" aria-label="Link to this finding">#</a><span class="quiet">@for(String tag : card.tags())<i class="tag">${tag}</i> @endfor${String.join(" · ", card.facts())}</span></summary>
  @if(found.expected() == null)
    <dl class="values"><div class="removed"><dt>What happens</dt><dd>${found.detail()}</dd></div></dl>
  @else
    <dl class="values">
      <div><dt>Input</dt><dd>${found.input()}</dd></div>
      <div class="added"><dt>Expected</dt><dd>${found.expected()}</dd></div>
      <div class="removed"><dt>Actual</dt><dd>${found.actual()}</dd></div>
    </dl>
  @endif
  <div class="listings">
    @template.listing("Minimal IR", card.ir())
    @template.listing("Minimal MIR", card.mir())
    @template.listing("Disassembly", card.listing("disassembly.txt"))
    @template.listing("The compiler said", card.listing("crash.txt"))
  </div>
  <h3>Blame: <span class="quiet">!{var pieces = card.blame();}@for(int i = 0; i < pieces.size(); i++)@if(i % 2 == 1)<code>${pieces.get(i)}</code>@else${pieces.get(i)}@endif@endfor</span></h3>
  !{var diff = card.diff();}
  @if(!diff.isEmpty())<pre class="diff">@for(String line : diff)<span class="${FindingCard.styleOf(line)}">${line}</span>@endfor</pre>@endif
  @if(found.history() != null)<h3>Builds: <span class="quiet">${found.history().toString()}</span></h3>@endif
  <h3>To see it again</h3>
  @template.command(card.command())
  <p class="links">
    @for(String file : card.files())<a href="${card.link(file)}">${file}</a> @endfor
    @if(found.knownCase() != null)Listed as <code>${found.knownCase()}</code> @endif
    @if(card.webLink() != null)<a href="${card.webLink()}">${card.webLink()}</a>@else${found.knownLink()}@endif
  </p>
</details>
