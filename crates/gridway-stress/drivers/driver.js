// Calls a learner's function: driver.js SOURCE CLASS FUNCTION KINDS CHANGED ARGUMENTS ANSWER.
// CHANGED is empty, or the number of the argument that is the answer once the function has run.
const fs = require("fs");
const vm = require("vm");
const [source, className, name, kinds, changed, argumentsPath, answerPath] = process.argv.slice(2);

// As globals, LeetCode's containers give way to a learner's own of the same name.
if (className) Object.assign(globalThis, require("./containers.js"));

const lookUp = `\nreturn typeof ${name} === "function" ? ${name} : undefined;`;
const scope = { require, module: { exports: {} }, exports: {} };
const text = fs.readFileSync(source, "utf8") + lookUp;
const load = vm.compileFunction(text, Object.keys(scope), { filename: source });
const solution = load(...Object.values(scope));
if (!solution) {
  console.error(`${source} does not define \`${name}\``);
  process.exit(1);
}

// A list or a string comes as its length, then its items.
const numbers = fs.readFileSync(argumentsPath, "utf8").split(" ").values();
const many = (readItem) => Array.from({ length: read.Integer() }, readItem);
const read = {
  Integer: () => Number(numbers.next().value),
  List: () => many(read.Integer),
  Matrix: () => many(read.List),
  Strings: () => read.Matrix().map((row) => Buffer.from(row).toString()),
  Characters: () => read.Strings().map((row) => [...row]),
};
const given = kinds.split(",").map((kind) => read[kind]());
const returned = solution(...given);
const answer = changed ? given[changed] : returned;
const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
const isNumber = typeof answer === "number" || typeof answer === "bigint";
fs.writeFileSync(answerPath, `${isNumber ? answer : JSON.stringify(answer, plain)}\n`);
