@import dev.miracle.fuzz.store.StoredCampaign
@import dev.miracle.fuzz.store.Summary
@import dev.miracle.fuzz.store.TimeText
@param PageModel page
!{Summary summary = page.summary;}
!{Summary.Rules rules = summary.rules();}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Miracle: ${TextSummary.headline(summary)}</title>
@template.style()
</head>
<body>
<header>
  <p class="brand">Miracle <span>${NumberText.time(summary.setup().started())}</span></p>
  <h1 class="${page.mood()}">${TextSummary.headline(summary)}</h1>
  <p class="quiet">${TextSummary.subject(summary)}, for ${TimeText.format(summary.seconds())}</p>
  <div class="tiles">
    @for(FindingStatus status : FindingStatus.values())
      !{int count = status.in(summary).size();}
      @if(count > 0)
        <a class="${status.style()}" href="#${status.style()}"><b>${count}</b>${status.label}</a>
      @else
        <div><b class="quiet">0</b>${status.label}</div>
      @endif
    @endfor
    <a href="#counts"><b>${NumberText.number(page.executed())}</b>functions executed</a>
    <a href="#coverage"><b>${NumberText.percent(rules.covered(), rules.total())}</b>of rules covered</a>
  </div>
  @if(!TextSummary.warnings(summary).isEmpty())
    <ul class="warnings">@for(String warning : TextSummary.warnings(summary))<li>${warning}</li>@endfor</ul>
  @endif
</header>
<main>
@for(FindingStatus status : FindingStatus.values())
  !{var cards = page.cards(status);}
  @if(!cards.isEmpty())
    <section id="${status.style()}" class="${status.style()}">
      <h2>${status.label}</h2>
      @template.findings(cards, status.equals(FindingStatus.NEW))
    </section>
  @endif
@endfor

@if(page.isJoint())
<section>
  <h2>Campaigns</h2>
  <div class="panel scroll"><table class="parts">
    <tr><th>Campaign</th><th>Time</th><th>Functions</th><th>No result</th><th>Rules</th><th>Findings</th></tr>
    @for(int i = 0; i < page.parts.size(); i++)
      !{StoredCampaign part = page.parts.get(i); Summary own = part.summary();}
      <tr>
        <td><i class="key c${i % Chart.COLOURS}"></i>${page.label(part)}@if(own.state() != Summary.State.FINISHED) <em>unfinished</em>@endif</td>
        <td>${TimeText.format(own.seconds())}</td>
        <td>${NumberText.number(own.functions())}</td>
        <td>${NumberText.percent(own.nonResults(), own.functions())}</td>
        <td>${own.rules().covered()} of ${own.rules().total()}</td>
        <td>${own.findings().size()}</td>
      </tr>
    @endfor
  </table></div>
</section>
@endif

<section>
  <h2>Over time</h2>
  <div class="grid charts">@for(Chart chart : page.charts())@template.chart(chart)@endfor</div>
</section>

<section id="counts">
  <h2>Counts</h2>
  <div class="grid">
    <div class="panel">
      <h3>${NumberText.count(page.generated(), "function")} generated, ${NumberText.number(summary.functions())} compiled</h3>
      @template.bars(page.fates())
      <p class="quiet">The compiled code was called ${NumberText.count(summary.executions(), "time")}.
        ${NumberText.percent(summary.quality().instructionsReachingOutput(), 1)} of instructions reach an output, and
        ${NumberText.percent(summary.quality().inputsFullyDefined(), 1)} of inputs give a fully defined one.
        @if(!summary.corpus().verdicts().isEmpty())The corpus: ${NumberText.tally(summary.corpus().verdicts())}.@endif</p>
    </div>
    <div class="panel">
      <h3>CPU time by stage</h3>
      @template.bars(page.stages())
      <p class="quiet">Triage's own llc and QEMU are not counted. The largest worker took ${NumberText.number(page.peakWorkerMib())} MiB;
        there were ${NumberText.count(summary.workerRestarts(), "worker restart")}.</p>
    </div>
  </div>
  @template.names("Left out: unsupported at start-up, and so not generated", LeftOutText.names(summary))
  @template.reasons("Unsupported", summary.unsupported())
  @template.reasons("Inconclusive", summary.inconclusive())
</section>

<section id="coverage">
  <h2>Coverage</h2>
  <p>${rules.covered()} of the built-in selector's ${rules.total()} rules fired.
    @if(summary.setup().backend().contains("LLVM"))With llc, that shows only how varied the functions were.@endif</p>
  @template.names(NumberText.count(rules.uncovered().size(), "rule") + " never fired", rules.uncovered())
  @template.opcodes(new OpcodeMap(summary.opcodes()))
</section>
</main>
<footer class="quiet">
  @if(!page.isJoint())<code>${page.parts.get(0).subject()} --seed ${summary.setup().seed()} --jobs ${summary.setup().jobs()} --shard ${summary.setup().shard().toString()}</code><br>@endif
  ${summary.setup().qemu()}
</footer>
<script>
for (const button of document.querySelectorAll(".command button")) {
  button.onclick = async () => {
    const code = button.previousElementSibling;
    getSelection().selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  };
}
</script>
</body>
</html>
