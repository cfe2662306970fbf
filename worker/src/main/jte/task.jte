@import winnow.report.Report

@param Report.Task task

<div class="task">
  <h3>${task.label()}</h3>
  <div>
    <p>@template.sentence(task.text())</p>
    @if(!task.steps().isEmpty())
      <details>
        <summary>What to do</summary>
        <ul>
          @for(var step : task.steps())
            <li>@template.sentence(step.text())@if(step.command() != null): <code class="command">${step.command()}</code>@endif</li>
          @endfor
        </ul>
      </details>
    @endif
  </div>
</div>
