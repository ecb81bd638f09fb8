@import dev.miracle.fuzz.store.StoredCampaign
@import dev.miracle.fuzz.store.Summary
@import dev.miracle.fuzz.store.TimeText
@param PageModel page
!{Summary summary = page.summary;}
!{Summary.Rules rules = page.rules;}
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
<body data-folder="${page.folder()}">
<header>
  <p class="brand">Miracle <span>${NumberText.time(summary.setup().started())}, for ${TimeText.format(summary.seconds())}</span></p>
  <h1 class="${page.mood()}">${TextSummary.headline(summary)}</h1>
  @for(String line : SubjectText.lines(page.campaign))<p class="subject">${line}</p>@endfor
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
    @if(rules != null)<a href="#coverage"><b>${NumberText.percent(rules.covered(), rules.total())}</b>of the built-in rules</a>@endif
    @if(summary.coverage().total() > 0)<a href="#coverage"><b>${NumberText.number(summary.coverage().reached())}</b>blocks of llc reached</a>@endif
  </div>
  <p class="quiet">@if(summary.untriaged() == 0)No failure is left unsorted.@endif
    @if(!page.gaps().isEmpty())<a href="#counts">Not examined</a>: ${String.join(", ", page.gaps())}.@endif</p>
  @if(!TextSummary.warnings(summary).isEmpty())
    <ul class="warnings">@for(String warning : TextSummary.warnings(summary))<li>${warning}</li>@endfor</ul>
  @endif
  @if(summary.untriaged() > 0)
    <div class="warnings unexamined">
      <p>${TextSummary.unexamined(summary)}. To sort them, run:</p>
      @for(String command : TextSummary.finishingCommands(page.campaign))@template.command(command)@endfor
    </div>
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
    <tr><th>Campaign</th><th>Time</th><th>Functions</th><th>No result</th>@if(rules != null)<th>Rules</th>@endif<th>Findings</th></tr>
    @for(int i = 0; i < page.parts.size(); i++)
      !{StoredCampaign part = page.parts.get(i); Summary own = part.summary();}
      <tr>
        <td><i class="key c${i % Chart.COLOURS}"></i>${page.label(part)}@if(own.state() != Summary.State.FINISHED) <em>unfinished</em>@endif</td>
        <td>${TimeText.format(own.seconds())}</td>
        <td>${NumberText.number(own.functions())}</td>
        <td>${NumberText.percent(own.nonResults(), own.functions())}</td>
        @if(rules != null)<td>@if(!StoredCampaign.testsLlc(own))${own.rules().covered()} of ${own.rules().total()}@endif</td>@endif
        <td>${own.findings().size()}</td>
      </tr>
    @endfor
  </table></div>
</section>
@endif

@if(!summary.seeds().isEmpty())
<section id="seeds">
  <h2>Seeds</h2>
  <div class="panel">
    @for(Summary.SeedEntry seed : SeedText.sorted(summary))
      <p><code>${seed.path()}</code><br>${SeedText.outcome(seed, summary)}</p>
    @endfor
  </div>
</section>
@endif

<section>
  <h2>Over time</h2>
  <div class="grid charts">@for(Chart chart : page.charts())@template.chart(chart)@endfor</div>
  @for(String outlook : page.outlooks())<p>${outlook}</p>@endfor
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
  @if(rules != null)
    <p>${rules.covered()} of the built-in selector's ${rules.total()} rules fired.</p>
    @template.names(NumberText.count(rules.uncovered().size(), "rule") + " never fired", rules.uncovered())
  @endif
  @if(CoverageText.missing(page.campaign).isPresent())<p>It ran ${CoverageText.missing(page.campaign).get()}.</p>@endif
  @for(var build : page.coverage().entrySet())@template.blocks(build.getKey(), build.getValue())@endfor
  @template.opcodes(new OpcodeMap(summary.opcodes()))
</section>
</main>
<footer class="quiet">
  @if(!page.isJoint())<code>${page.parts.get(0).subject()} --seed ${summary.setup().seed()} --jobs ${summary.setup().jobs()} --shard ${summary.setup().shard().toString()}</code><br>@endif
  ${summary.setup().qemu()}
</footer>
<script>
const quoted = word => /^[\w+=.,/:@-]+$/.test(word) ? word : "'" + word.replaceAll("'", "'\\''") + "'";
if (location.protocol === "file:") {
  // The folder may have been moved or downloaded since the page was written.
  const [from, to] = [document.body.dataset.folder, decodeURIComponent(location.pathname).replace(/\/[^/]*$/, "")];
  for (const code of document.querySelectorAll(".command code")) {
    code.textContent = code.textContent.replace(/(?:'[^']*'|\\.|[^ '\\])+/g, word => {
      const plain = word.replace(/'([^']*)'|\\(.)/g, "$1$2");
      return (plain + "/").startsWith(from + "/") ? quoted(to + plain.slice(from.length)) : word;
    });
  }
}
function showLinked() {
  const linked = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (let fold = linked?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  linked?.scrollIntoView();
}
addEventListener("hashchange", showLinked);
showLinked();
for (const button of document.querySelectorAll(".command button")) {
  button.onclick = () => {
    const code = button.previousElementSibling;
    getSelection().selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  };
}
</script>
</body>
</html>
