@import winnow.report.HtmlReport

@param String color
@param double part
@param double whole

@if(part > 0)
  <span class="${color}" style="${HtmlReport.width(part, whole)}"></span>
@endif
