@import winnow.report.Overview
@import winnow.workflows.format.Text

@param String section
@param String color
@param String label
@param Overview.DebtTotal total

@if(total.debts() > 0)
  <a class="card ${color}" href="#${section}">
    <span class="key">${label}</span>
    @for(var sum : total.amounts().byCurrency(outcome -> true).entrySet())
      <span class="figure">${Text.money(sum.getKey(), sum.getValue())}</span>
    @endfor
    <span class="${total.amounts().sums().isEmpty() ? "figure" : "note"}">${Text.count(total.debts(), "debt")}</span>
  </a>
@endif
