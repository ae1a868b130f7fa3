import { TerraformElement } from 'cdktf';
import { Construct } from 'constructs';
import { Problem, problemText } from '../../util/problem';
import { Attributes } from '../syntax';
import { Rendered } from './cluster';

export const NO_HCL: Problem = {
  code: 'hcl-unsupported',
  path: 'cdktf synth',
  value: '--hcl',
  reason: 'corrupts backslashes and multi-line text, and with them machine configs',
  fix: 'synthesize JSON, which is the default',
};

/** Emits every block of a cluster that is no construct of its own. */
export class GraphElement extends TerraformElement {
  public constructor(
    scope: Construct,
    private readonly rendered: Rendered,
  ) {
    super(scope, 'graph');
  }

  public override toTerraform(): Attributes {
    return this.rendered().toJson();
  }

  public override toHclTerraform(): never {
    throw new Error(problemText(NO_HCL));
  }

  public override toMetadata(): Attributes {
    return this.rendered().metadata;
  }
}
