@param java.util.List<PageModel.Bar> bars
<table class="bars">
@for(PageModel.Bar bar : bars)<tr><td>${bar.label()}</td><td>${bar.amount()}</td><td class="quiet">${bar.share()}</td><td><i style="width: ${bar.width()}%"></i></td></tr>
@endfor
</table>
