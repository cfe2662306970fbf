@import winnow.report.Overview
@import winnow.report.Wording

@param Overview report

<section id="problems" class="verdict ${report.problems().isEmpty() ? "calm" : "alarm"}">
  <h2>${report.headline()}</h2>
  @for(var ofKind : report.problems())
    @for(var problem : ofKind.shown())
      !{var steps = Wording.nextSteps(problem);}
      <div class="problem">
        <h3>${Wording.label(problem.kind())}</h3>
        <div>
          <p>@template.sentence(problem.text())</p>
          @if(!steps.isEmpty())
            <details>
              <summary>What to do</summary>
              <ul>
                @for(String step : steps)
                  !{int colon = step.indexOf(": winnow ");}
                  @if(colon < 0)
                    <li>@template.sentence(step)</li>
                  @else
                    <li>${step.substring(0, colon)}: <code class="command">${step.substring(colon + 2)}</code></li>
                  @endif
                @endfor
              </ul>
            </details>
          @endif
        </div>
      </div>
    @endfor
    @if(ofKind.more() > 0)
      <p class="note">@template.sentence(Wording.moreProblems(ofKind))</p>
    @endif
  @endfor
  <p class="note">@template.sentence(report.headlineNote())</p>
</section>
