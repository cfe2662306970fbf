@import java.util.List
@import winnow.report.HtmlReport
@import winnow.report.Report

@param List<Report.Block> blocks

@for(var block : blocks)
  @if(block instanceof Report.Note note)
    <p class="note ${HtmlReport.css(note.tone())}">@template.sentence(note.text())</p>
  @elseif(block instanceof Report.Task task)
    @template.task(task)
  @elseif(block instanceof Report.Sums sums)
    @template.sums(sums)
  @elseif(block instanceof Report.Links links)
    <div class="links">
      @for(var link : links.links())
        <a class="card ${link.color()}" href="#${link.id()}">
          <span class="key">${link.title()}</span>
          @for(String sum : link.sums())
            <span class="figure">${sum}</span>
          @endfor
          <span class="${link.sums().isEmpty() ? "figure" : "note"}">${link.count()}</span>
        </a>
      @endfor
    </div>
  @elseif(block instanceof Report.Group group)
    <div class="card ${group.color()}">
      <div class="heading"><h3 class="key">${group.title()}</h3> <b>${group.summary()}</b></div>
      @template.blocks(group.blocks())
    </div>
  @elseif(block instanceof Report.Folded folded)
    <details>
      <summary>${folded.label()}</summary>
      @template.blocks(folded.blocks())
    </details>
  @elseif(block instanceof Report.Table table)
    @template.table(table)
  @elseif(block instanceof Report.Chart chart)
    @template.chart(chart)
  @endif
@endfor
