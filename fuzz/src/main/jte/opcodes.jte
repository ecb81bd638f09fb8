@param OpcodeMap map
@if(!map.counts().isEmpty())
!{var types = map.types();}
<div class="panel">
  <h3 id="map">Instructions in executed functions, by opcode and type</h3>
  <p class="quiet">A load or a store counts under the type of its value, and anything else under its widest type.</p>
  <div class="map" tabindex="0" role="region" aria-labelledby="map">
    <table>
      <thead><tr><td></td>@for(String type : types)<th scope="col"><span>${type}</span></th>@endfor</tr></thead>
      @for(String opcode : map.counts().keySet())
        <tr><th scope="row">${opcode}</th>@for(String type : types)!{long count = map.count(opcode, type);}<td class="h${OpcodeMap.shade(count)}">${OpcodeMap.brief(count)}</td>@endfor</tr>
      @endfor
    </table>
  </div>
</div>
@template.names(NumberText.count(map.neverExecuted().size(), "opcode") + " never executed", map.neverExecuted())
@endif
