@import winnow.ledger.report.DebtState
@import winnow.report.HtmlReport

@param HtmlReport.Page page

!{var report = page.report();}
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <title>${report.subject()}, ${report.dates()}</title>
  <style>$unsafe{page.css()}</style>
</head>
<body>
  <header>
    <h1>${report.subject()}, <span>${report.dates()}</span></h1>
    <p class="note">
      As of ${report.calendar().show(report.takenAt())}.
      @if(report.byCharge())
        Selected by the day of the charge, as on a bank statement.
      @endif
    </p>
  </header>
  @template.problems(report)
  @if(report.days().isEmpty())
    <section><p>${report.nothing()}</p></section>
  @else
    @template.money(report)
    @for(var group : report.debtsThatAre(DebtState.IN_DOUBT::equals))
      <section id="in-doubt">
        <h2>May have been charged</h2>
        <p class="note">Their calls had no clear reply. Do not ask these users to pay until the calls are decided.</p>
        @template.debts(group)
      </section>
    @endfor
    <section id="owed">
      <h2>Still owed</h2>
      <p class="note">${report.owedNote()} ${String.join(" ", report.gapsInDebts())}</p>
      @for(var group : report.debtsThatAre(DebtState::isOwed))
        @template.debts(group)
      @endfor
    </section>
    @for(var group : report.debtsThatAre(DebtState.ON_ITS_WAY::equals))
      <section id="on-its-way">
        <h2>On its way</h2>
        @template.debts(group)
      </section>
    @endfor
    @template.days(report, page.days())
    @template.lists(report.lists())
  @endif
  @template.decisions(report)
  @template.batches(page.batches())
</body>
</html>
