@import winnow.ledger.report.BankTotals
@import winnow.workflows.format.Text

@param String color
@param String label
@param BankTotals totals
@param BankTotals.Part part
@param String remark

<div class="${color}${part.entries() == 0 ? " zero" : ""}">
  <dt class="key">${label}</dt>
  @if(totals.hasAmounts())
    <dd class="figure">${Text.money(null, part.amount())}</dd>
    <dd class="note">${Text.entries(part.entries())}</dd>
  @else
    <dd class="figure">${Text.entries(part.entries())}</dd>
  @endif
  @if(!remark.isEmpty())
    <dd class="note">${remark}</dd>
  @endif
</div>
