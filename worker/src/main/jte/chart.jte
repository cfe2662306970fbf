@import winnow.report.HtmlReport
@import winnow.report.Report

@param Report.Chart chart

@for(var day : chart.days())
  <div class="day">
    <div>
      <b class="date">${day.date()}</b>
      <small class="${HtmlReport.css(day.standing().tone())}">${day.standing().text()}</small>
    </div>
    <div class="outcomes">
      <div class="bar" aria-hidden="true">
        @for(var slice : day.slices())
          @template.bar(slice.color(), slice.share() - slice.returnedShare())
          @template.bar("returned", slice.returnedShare())
        @endfor
      </div>
      @for(var slice : day.slices())
        <div class="legend ${slice.color()}"><span class="key">${slice.count()}</span> <span class="note">${slice.sums()}</span></div>
      @endfor
      @for(String remark : day.remarks())
        <small class="remark">${remark}</small>
      @endfor
    </div>
    <div class="number">${day.entries()}</div>
  </div>
@endfor
