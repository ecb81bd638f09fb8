@import java.util.List
@param List<FindingCard> cards
@param boolean open
<%-- A long list is folded, so that the rest of the page stays in reach. --%>
!{int shown = cards.size() > 15 ? 10 : cards.size();}
@for(int i = 0; i < shown; i++)@template.finding(cards.get(i), open && i < 1)@endfor
@if(shown < cards.size())
  <details class="more"><summary>${cards.size() - shown} more</summary>
  @for(FindingCard card : cards.subList(shown, cards.size()))@template.finding(card, false)@endfor
  </details>
@endif
