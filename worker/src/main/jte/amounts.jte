@import winnow.workflows.Amounts
@import winnow.workflows.Outcome
@import winnow.workflows.format.Text

@param Amounts amounts
@param Outcome only = null

@for(var sum : amounts.byCurrency(outcome -> only == null || outcome == only).entrySet())
  <div>${Text.money(sum.getKey(), sum.getValue())}</div>
@endfor
