import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { actionManifest } from '../../scripts/action-manifest.js';

const manifest = parse(actionManifest());

describe('action.yml', () => {
  it('runs the bundle on Node 24', () => {
    expect(manifest.runs).toEqual({ using: 'node24', main: 'dist/action/index.js' });
  });

  it("takes the token and the matrix from the runner, and leaves out the CLI's flags", () => {
    expect(manifest.inputs['github-token'].default).toBe('${{ github.token }}');
    expect(manifest.inputs.matrix.default).toBe('${{ toJSON(matrix) }}');
    expect(manifest.inputs).not.toHaveProperty('format');
  });

  it('describes every input and output, with no expression for the runner to choke on', () => {
    for (const { description } of Object.values({ ...manifest.inputs, ...manifest.outputs })) {
      expect(description).toMatch(/\w.*\.$/);
      expect(description).not.toContain('${{');
    }
  });
});
