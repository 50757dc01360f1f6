// What the browser keeps for a page, as JSON. The tab keeps it, unless another `storage` is given.

export const drawer = (name, storage = sessionStorage) => ({
  read: () => JSON.parse(storage.getItem(name)),
  keep: (value) => storage.setItem(name, JSON.stringify(value)),
  empty: () => storage.removeItem(name),
});
