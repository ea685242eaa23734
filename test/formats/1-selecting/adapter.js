export default { name: "echo", kinds: { echo: (input) => input } };
