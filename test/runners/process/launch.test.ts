import { describe, expect, it } from 'vitest';
import { launchOf } from '../../../src/runners/process/launch.js';

describe('starting a program on Windows', () => {
  it('quotes every word for a batch file', () => {
    const launch = launchOf('C:\\my shop\\mvnw.CMD', ['-Da=b&c', 'C:\\out\\'], 'win32');
    expect(launch.file).toMatch(/cmd\.exe$/i);
    expect(launch.args).toEqual([
      '/d',
      '/s',
      '/v:off',
      '/c',
      '""C:\\my shop\\mvnw.CMD" "-Da=b&c" "C:\\out\\\\""',
    ]);
    expect(launch.windowsVerbatimArguments).toBe(true);
  });

  it.each(['a"b', '%PATH%', '!PATH!', 'a\nb'])('refuses to give a batch file %j', (word) => {
    expect(() => launchOf('gradlew.bat', [word], 'win32')).toThrow('cannot be passed safely');
  });

  it('starts an executable directly', () => {
    expect(launchOf('java.exe', ['a"b'], 'win32')).toMatchObject({ file: 'java.exe', args: ['a"b'] });
  });
});
