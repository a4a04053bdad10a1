/** Flags of `go test`, by what a re-run does with them. A trailing `=` marks one that takes a value. */
const FOR_BUILD = names(
  'a asan asmflags= buildmode= buildvcs compiler= gccgoflags= gcflags= installsuffix= ldflags= linkshared mod= ' +
    'modcacherw modfile= msan overlay= p= pgo= pkgdir= race tags= toolexec= trimpath',
);
const FOR_BINARY = names('cpu= fullpath parallel= short skip= timeout=');
/** They choose tests, repeat them, or write files. */
const DROPPED = names(
  'C= artifacts bench= benchmem benchtime= blockprofile= blockprofilerate= c count= cover covermode= coverpkg= ' +
    'coverprofile= cpuprofile= exec= failfast fuzz= fuzzminimizetime= fuzztime= json list= memprofile= ' +
    'memprofilerate= mutexprofile= mutexprofilefraction= n o= outputdir= run= shuffle= trace= v vet= work x',
);

export interface Flags {
  /** For `go test -c` and `go list`. */
  build: string[];
  /** For the test binary. */
  binary: string[];
  /** Whether they may leave out tests that a package has. */
  isNarrowed: boolean;
}

/** Sorts the words that follow `go test`, and leaves out the packages. */
export function sortFlags(words: readonly string[]): Flags {
  const flags: Flags = { build: [], binary: [], isNarrowed: false };
  const rest = [...words];
  let followsOwnFlag = false;
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, value] = /^--?(?:test\.)?([^=]+)(=.*)?$/s.exec(word) ?? [];
    if (name === 'args') flags.binary.push(...rest.splice(0));
    const kind = [FOR_BUILD, FOR_BINARY, DROPPED].find((known) => known.has(name ?? ''));
    // What Go does not know is a flag of the tests' own, or that flag's value.
    const isOwn: boolean =
      name === undefined ? followsOwnFlag && !word.startsWith('.') : !kind && name !== 'args';
    followsOwnFlag = isOwn && name !== undefined && value === undefined;
    if (isOwn) flags.binary.push(word);
    if (!kind || name === undefined) continue;
    const flag = `${name}${value ?? (kind.get(name) ? `=${rest.shift() ?? ''}` : '')}`;
    if (kind === FOR_BUILD) flags.build.push(`-${flag}`);
    if (kind === FOR_BINARY) flags.binary.push(`-test.${flag}`);
    flags.isNarrowed ||= ['run', 'skip', 'failfast', 'list'].includes(name);
  }
  return flags;
}

function names(list: string): Map<string, boolean> {
  return new Map(list.split(' ').map((name) => [name.replace('=', ''), name.endsWith('=')]));
}
