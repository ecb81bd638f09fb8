@param OpcodeMap map
@if(!map.counts().isEmpty())
!{var types = map.types();}
<div class="panel">
  <h3>Instructions in executed functions, by opcode and widest type</h3>
  <p class="quiet scale"><span><i class="key h0"></i>never</span>@for(int shade = 1; shade <= OpcodeMap.SHADES; shade++)<span><i class="key h${shade}"></i>${NumberText.number((long) Math.pow(10, shade - 1))}+</span>@endfor</p>
  <div class="map scroll">
  @for(var opcodes : map.tables())
    <table>
      <tr><td></td>@for(String type : types)<th scope="col"><span>${type}</span></th>@endfor</tr>
      @for(String opcode : opcodes)
        <tr><th scope="row" title="${opcode}">${opcode}</th>@for(String type : types)!{long count = map.count(opcode, type);}<td class="h${OpcodeMap.shade(count)}" title="${opcode} ${type}: ${NumberText.number(count)}"></td>@endfor</tr>
      @endfor
    </table>
  @endfor
  </div>
</div>
@endif
@template.names(NumberText.count(map.neverExecuted().size(), "opcode") + " never executed", map.neverExecuted())
