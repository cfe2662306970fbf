@import winnow.ledger.report.ReportSnapshot
@import winnow.report.Excerpt
@import winnow.report.Wording
@import winnow.workflows.format.Text

@param Excerpt<ReportSnapshot.Batch> batches

@if(batches.count() > 0)
  <section>
    <h2>Batches</h2>
    <details>
      <summary>The calls of each batch</summary>
      @template.cut(batches, "Open batches come first, and then those with the most rounds.")
      <table class="stacked">
        <thead>
          <tr><th>Workflow</th><th>Rounds</th></tr>
        </thead>
        @for(var batch : batches.shown())
          <tr>
            <td>
              <code>${batch.workflowId()}</code>
              <small>${Text.entries(batch.entries())}${batch.open() ? ", still open" : ""}</small>
            </td>
            <td>
              @if(batch.rounds() == 0)
                <span class="note">No call.</span>
              @else
                <ol>
                  @for(var attempt : batch.attempts())
                    <li title="Attempt ${attempt.id()}">${Text.entries(attempt.entries())}. ${Wording.result(attempt)}</li>
                  @endfor
                </ol>
              @endif
              @if(batch.rounds() > batch.attempts().size())
                <small>and ${Text.number(batch.rounds() - batch.attempts().size())} more</small>
              @endif
            </td>
          </tr>
        @endfor
      </table>
    </details>
  </section>
@endif
