@param String title
@param java.util.List<String> lines
@if(!lines.isEmpty())<div><h3>${title}</h3><pre>${String.join("\n", lines)}</pre></div>@endif
