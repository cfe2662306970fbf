@import winnow.report.Report

@param Report.Task task

<div class="task">
  <h3>${task.label()}</h3>
  <div>
    <p>@template.sentence(task.text())</p>
    @if(!task.remedies().isEmpty())
      <details>
        <summary>What to do</summary>
        <ul>
          @for(var remedy : task.remedies())
            <li>@template.sentence(remedy.when())@if(remedy.action() != null): <code class="command">${remedy.action().command()}</code>@endif</li>
          @endfor
        </ul>
      </details>
    @endif
  </div>
</div>
