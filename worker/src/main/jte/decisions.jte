@import winnow.report.Overview
@import winnow.report.Wording

@param Overview report

@if(report.acts().count() > 0)
  <section>
    <h2>Decisions</h2>
    @template.cut(report.acts(), "A report with `--format json` has them all.")
    <table class="stacked">
      <thead>
        <tr><th>When</th><th>Who</th><th>What</th><th>Note</th></tr>
      </thead>
      @for(var act : report.acts().shown())
        <tr>
          <td class="date">${report.calendar().show(act.at())}</td>
          <td data-label="By">${act.by()}</td>
          <td>${act.action()} <small>${Wording.subject(act)}</small></td>
          <td>${act.note()}</td>
        </tr>
      @endfor
    </table>
  </section>
@endif
