@param Chart chart
<div class="panel"><h3>${chart.title()}</h3>
<svg viewBox="0 0 356 172" role="img" aria-label="${chart.title()} over time">
  @for(Chart.Tick tick : chart.up())
    <line x1="${Chart.LEFT}" x2="${Chart.RIGHT}" y1="${tick.position()}" y2="${tick.position()}"></line>
    <text x="${Chart.LEFT - 6}" y="${tick.position()}" dy="4" text-anchor="end">${tick.label()}</text>
  @endfor
  @for(Chart.Tick tick : chart.across())
    <text x="${tick.position()}" y="${Chart.BOTTOM + 17}" text-anchor="middle">${tick.label()}</text>
  @endfor
  @for(int i = 0; i < chart.lines().size(); i++)
    <polyline class="c${i % Chart.COLOURS}" points="${chart.lines().get(i).points()}"><title>${chart.lines().get(i).label()}</title></polyline>
  @endfor
</svg></div>
