@import winnow.report.Report

@param Report.Sums sums

<div class="card">
  <dl class="tiles">
    @for(var sum : sums.sums())
      <div class="${sum.color()}">
        <dt class="key">${sum.label()}</dt>
        @if(!sum.amount().isEmpty())
          <dd class="figure">${sum.amount()}</dd>
        @endif
        <dd class="${sum.amount().isEmpty() ? "figure" : "note"}">${sum.entries()}</dd>
        <dd class="note">${sum.remark()}</dd>
      </div>
    @endfor
  </dl>
  <div class="bar" aria-hidden="true">
    @for(var sum : sums.sums())
      @template.bar(sum.color(), sum.share())
    @endfor
  </div>
</div>
