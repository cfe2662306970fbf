@import winnow.ledger.report.RecordedList
@import winnow.report.Excerpt
@import winnow.report.Wording
@import winnow.workflows.format.Text

@param Excerpt<RecordedList> lists

<section>
  <h2>Lists</h2>
  @template.cut(lists, "A report with `--format json` has them all.")
  <table class="stacked">
    <thead>
      <tr><th>List</th><th>Started by</th><th>Review</th><th class="number">Size</th></tr>
    </thead>
    @for(var list : lists.shown())
      <tr>
        <td class="name">
          <code>${list.header().workflowId()}</code>
          <small>${Wording.kind(list.header().kind())}, due <span class="date">${list.header().dueDate().toString()}</span></small>
        </td>
        <td data-label="Started by">${Wording.starter(list)}</td>
        <td class="review">
          @if(list.review() != null)
            <span class="${list.approvedBy() == null ? "bad" : "good"}">${Wording.approval(list)}</span>
            <small>Review said: ${list.review()}</small>
          @endif
        </td>
        <td class="number corner">
          @template.amounts(list.amounts())
          <small>${Text.entries(list.entries())}</small>
        </td>
      </tr>
    @endfor
  </table>
</section>
