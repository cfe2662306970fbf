@import winnow.report.HtmlReport

@param String color
@param long part
@param long whole

@if(part > 0)
  <span class="${color}" style="${HtmlReport.width(part, whole)}"></span>
@endif
