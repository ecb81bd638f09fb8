@param String text
<div class="command"><code>${text}</code><button type="button">Copy</button></div>
