// Scripts such as `NODE_OPTIONS=--experimental-vm-modules jest` replace the variable that holds farloc's preload.
const { ChildProcess } = require('node:child_process');

module.exports = function keepPreload({ option, shimFolder }, insideTool) {
  const { spawn } = ChildProcess.prototype;
  ChildProcess.prototype.spawn = function (options) {
    if (!process.env[insideTool] && Array.isArray(options?.envPairs)) {
      const shellReplacesIt = shimFolder && options.args?.some((word) => /\bNODE_OPTIONS=/.test(word));
      options.envPairs = options.envPairs.map((pair) => {
        if (pair.startsWith('NODE_OPTIONS=') && !pair.includes(option)) return `${pair} ${option}`;
        return shellReplacesIt && pair.startsWith('PATH=') ? `PATH=${shimFolder}:${pair.slice(5)}` : pair;
      });
    }
    return spawn.call(this, options);
  };
};
