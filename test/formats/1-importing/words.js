export default (text) => ({ words: text.trim().split("=") });
