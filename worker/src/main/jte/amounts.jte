@import winnow.workflows.Amounts
@import winnow.workflows.format.Text

@param Amounts amounts

@for(var sum : amounts.byCurrency(outcome -> true).entrySet())
  <div>${Text.money(sum.getKey(), sum.getValue())}</div>
@endfor
