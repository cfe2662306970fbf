@import winnow.report.Excerpt
@import winnow.report.Overview
@import winnow.report.Wording
@import winnow.workflows.format.Text

@param Overview report
@param Excerpt<Overview.Day> days

!{long largest = days.shown().stream().mapToLong(day -> day.figures().totals().total()).max().orElse(0);}
<section>
  <h2>Entries by day</h2>
  @for(String missing : report.missingDays())
    <p class="remark">${missing}</p>
  @endfor
  @template.cut(days, "A report with `--format json` has the earlier ones.")
  <table class="stacked">
    <thead>
      <tr><th>Date</th><th>Outcomes</th><th class="number">Entries</th></tr>
    </thead>
    @for(var day : days.shown())
      !{var totals = day.figures().totals();}
      !{var status = day.status();}
      <tr>
        <td class="name">
          <b class="date">${day.figures().date().toString()}</b>
          @if(status != null)
            <small class="${status.complete() && status.onTime() ? "good" : status.complete() || status.overdue() ? "bad" : ""}">${status.completeness()}</small>
          @endif
        </td>
        <td class="chart">
          <div class="bar" aria-hidden="true">
            @for(var outcome : Wording.outcomes(totals))
              @template.bar(outcome.word(), totals.count(outcome), largest)
            @endfor
          </div>
          <ul class="legend">
            @for(var outcome : Wording.outcomes(totals))
              <li class="${outcome.word()}">
                <span class="key">${Text.number(totals.count(outcome))} ${Wording.label(outcome)}</span>
                <div class="sums note">@template.amounts(day.figures().amounts(), outcome)</div>
              </li>
            @endfor
          </ul>
          @for(String remark : day.remarks())
            <small class="remark">${remark}</small>
          @endfor
        </td>
        <td class="number corner">${Text.number(totals.total())}</td>
      </tr>
    @endfor
  </table>
</section>
