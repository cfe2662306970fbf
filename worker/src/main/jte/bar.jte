@import winnow.report.HtmlReport

@param String color
@param double share

@if(share > 0)
  <span class="${color}" style="${HtmlReport.width(share)}"></span>
@endif
