export default (value) => value.toSorted();
