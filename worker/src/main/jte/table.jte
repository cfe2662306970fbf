@import winnow.report.HtmlReport
@import winnow.report.Report

@param Report.Table table

<table>
  <thead>
    <tr>
      @for(var column : table.columns())
        <th class="${HtmlReport.css(column.style())}">${column.heading()}</th>
      @endfor
    </tr>
  </thead>
  @for(var row : table.rows())
    <tr>
      @for(int at = 0; at < row.size(); at++)
        !{var column = table.columns().get(at);}
        !{var cell = row.get(at);}
        <td class="${HtmlReport.css(column.style())}">
          @if(!cell.text().isEmpty())
            <span class="${HtmlReport.css(cell.tone())}" data-prefix="${column.prefix()}">${cell.text()}</span>
          @endif
          @for(String note : cell.notes())
            <small>${note}</small>
          @endfor
        </td>
      @endfor
    </tr>
  @endfor
</table>
