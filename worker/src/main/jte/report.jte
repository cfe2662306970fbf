@import winnow.report.HtmlReport
@import winnow.report.Report

@param Report report
@param String css

<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <title>${report.title()}</title>
  <style>$unsafe{css}</style>
</head>
<body>
  <header>
    <h1>${report.title()}</h1>
    <p class="note">${report.asOf()}</p>
  </header>
  <section id="${report.verdict().id()}" class="verdict ${HtmlReport.css(report.level())}">
    <h2>${report.verdict().title()}</h2>
    @template.blocks(report.verdict().blocks())
  </section>
  @for(var section : report.sections())
    <section id="${section.id()}">
      <div class="heading"><h2>${section.title()}</h2> <b>${section.summary()}</b></div>
      @template.blocks(section.blocks())
    </section>
  @endfor
</body>
</html>
