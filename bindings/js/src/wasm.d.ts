/**
 * The build puts a module in the script itself, so that nothing is fetched. It is deflated first,
 * since a server's gzip would make its base64 two fifths larger than that.
 */
declare module "*.deflate" {
  const deflated: Uint8Array;
  export default deflated;
}
