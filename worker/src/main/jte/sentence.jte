@param String text
<%-- Text in which a command stands between backticks. --%>
!{String[] parts = text.split("`", -1);}
@for(int at = 0; at < parts.length; at++)@if(at % 2 == 1)<code>${parts[at]}</code>@else${parts[at]}@endif@endfor