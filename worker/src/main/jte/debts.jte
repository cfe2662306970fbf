@import winnow.report.DebtGroup
@import winnow.report.Overview
@import winnow.report.Wording
@import winnow.workflows.format.Text

@param Overview report
@param DebtGroup group

!{var debts = group.debts();}
!{boolean references = debts.shown().stream().anyMatch(debt -> debt.entry().reference() != null);}
!{boolean amounts = !group.amounts().sums().isEmpty();}
<div class="card ${group.state().word()}">
  <div class="heading">
    <h3 class="key">${group.title()}</h3>
    <p>${report.total(group.state()::equals).summary()}${Wording.retries(group)}</p>
  </div>
  <table class="reasons">
    @for(var reason : group.reasons())
      <tr>
        <td class="wide">${reason.text()}</td>
        <td class="number">${Text.count(reason.debts(), "debt")}</td>
        @if(amounts)
          <td class="number">@template.amounts(reason.amounts())</td>
        @endif
      </tr>
    @endfor
  </table>
  <details open="${group.state().isOwed() && debts.count() <= 10}">
    <summary>Who</summary>
    @template.cut(debts, "A report with `--format csv` has them all.")
    <table class="stacked">
      <thead>
        <tr>
          <th>User</th>
          @if(references)
            <th>Reference</th>
          @endif
          <th>Date</th>
          <th>Reason</th>
          @if(amounts)
            <th class="number">Amount</th>
          @endif
        </tr>
      </thead>
      @for(var debt : debts.shown())
        <tr>
          <td class="name" data-label="User"><code>${debt.entry().userId().toString()}</code></td>
          @if(references)
            <td data-label="Reference"><code>${debt.entry().reference()}</code></td>
          @endif
          <td class="date" data-label="Date">${debt.collectionDate().toString()}</td>
          <td>
            ${DebtGroup.reason(debt)}
            @if(debt.retryOn() != null)
              <small>Retry on ${debt.retryOn().toString()}</small>
            @endif
          </td>
          @if(amounts)
            <td class="number corner">${debt.entry().money().map(Object::toString).orElse("")}</td>
          @endif
        </tr>
      @endfor
    </table>
  </details>
</div>
