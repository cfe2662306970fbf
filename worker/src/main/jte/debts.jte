@import winnow.report.DebtGroup
@import winnow.report.Wording
@import winnow.workflows.format.Text

@param DebtGroup group

!{var debts = group.debts();}
!{boolean references = debts.shown().stream().anyMatch(debt -> debt.entry().reference() != null);}
!{boolean priced = debts.shown().stream().anyMatch(debt -> debt.entry().money().isPresent());}
!{boolean summed = !group.amounts().sums().isEmpty();}
<div class="card ${group.state().word()}">
  <div class="heading">
    <h3 class="key">
      ${group.state().isOwed() ? group.title() + ": " : ""}${Text.count(debts.count(), "debt")}<span class="note">${Wording.retries(group)}</span>
    </h3>
    <div class="sums">@template.amounts(group.amounts())</div>
  </div>
  <table class="reasons">
    @for(var reason : group.reasons())
      <tr>
        <td class="wide">${reason.text()}</td>
        <td class="number">${Text.count(reason.debts(), "debt")}</td>
        @if(summed)
          <td class="number">@template.amounts(reason.amounts())</td>
        @endif
      </tr>
    @endfor
  </table>
  <details>
    <summary>Show who</summary>
    @template.cut(debts, "A report with `--format csv` has them all.")
    <table class="stacked">
      <thead>
        <tr>
          <th>User</th>
          @if(references)
            <th>Reference</th>
          @endif
          <th>Due</th>
          <th>Reason</th>
          @if(priced)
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
          <td class="date" data-label="Due">${debt.dueDate().toString()}</td>
          <td class="reason">
            ${DebtGroup.reason(debt)}
            @if(debt.retryOn() != null)
              <small>Retry on ${debt.retryOn().toString()}</small>
            @endif
          </td>
          @if(priced)
            <td class="number corner">${debt.entry().money().map(Object::toString).orElse("")}</td>
          @endif
        </tr>
      @endfor
    </table>
  </details>
</div>
