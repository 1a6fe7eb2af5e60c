import { find } from "./dom";

/** What a `<style>` element needs for the content security policy to let it apply. */
export function styleNonce(): string {
  return find("script[nonce]").nonce ?? "";
}
