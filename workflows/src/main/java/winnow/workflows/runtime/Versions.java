package winnow.workflows.runtime;

import io.temporal.workflow.Workflow;

/** Keeps the histories of earlier releases replaying. */
public final class Versions {
  /** Whether this run takes the named step: false only in the replay of a release that had none. */
  public static boolean has(String step) {
    return Workflow.getVersion(step, Workflow.DEFAULT_VERSION, 1) == 1;
  }

  private Versions() {}
}
