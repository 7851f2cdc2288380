// The manual's first table, typed by the server's OpenAPI document.
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

const api = createClient<paths>({ baseUrl: "http://127.0.0.1:8000" });

export async function firstMove(): Promise<string | undefined> {
  const opened = await api.POST("/v1/tables", {
    body: { rules: { game: "alfred" }, seats: ["human", "hard"] },
  });
  if (opened.error) return opened.error.code === "too_fast" ? "Wait" : opened.error.message;
  const seat = {
    params: { path: { id: opened.data.id } },
    headers: { "X-Seat-Token": opened.data.tokens[0] },
  };
  const { data: view } = await api.GET("/v1/tables/{id}/view", seat);
  if (view?.game !== "alfred") return undefined;
  const body = { move: view.legal_moves[0], stamp: view.stamp };
  const played = await api.POST("/v1/tables/{id}/moves", { ...seat, body });
  await api.DELETE("/v1/tables/{id}", seat);
  return played.error?.message ?? view.piles.join(" ");
}

export const withOptions = () =>
  api.POST("/v1/tables", {
    body: { rules: { game: "cambio", jokers: 0 }, seats: ["human", "human"], turn_seconds: 60 },
  });

export const mistaken = () =>
  // @ts-expect-error There is no such level.
  api.POST("/v1/tables", { body: { rules: { game: "ezra" }, seats: ["human", "expert"] } });
