// What the build supplies.
declare const VERSION: string;
declare const WORKER_SOURCE: string;
declare const LOCK_INFO: object;

declare module "*.csv" {
  const text: string;
  export default text;
}
declare module "*.css";
