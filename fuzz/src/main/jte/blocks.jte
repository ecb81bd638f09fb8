@import dev.miracle.fuzz.store.StoredCoverage
@param String label
@param StoredCoverage coverage
@if(!label.isEmpty())<h3>${label}</h3>@endif
<p>@for(String sentence : CoverageText.sentences(coverage))${sentence} @endfor</p>
@if(coverage.changedFunctions() != null)
  @template.names(NumberText.count(coverage.changedFunctions().missed().size(), "changed function") + " never entered", CoverageText.shown(coverage.changedFunctions()))
@endif
@template.names(NumberText.count(coverage.instructions().missed().size(), "instruction") + " never emitted", CoverageText.shown(coverage.instructions()))
@template.names(NumberText.count(coverage.functions().missed().size(), "function") + " of the backend never entered", CoverageText.shown(coverage.functions()))
