import type { ComponentChildren } from "preact";
import chick from "../../art/animals/chick.svg";
import dog from "../../art/animals/dog.svg";
import eagle from "../../art/animals/eagle.svg";
import leopard from "../../art/animals/leopard.svg";
import lion from "../../art/animals/lion.svg";
import musk_deer from "../../art/animals/musk_deer.svg";
import rabbit from "../../art/animals/rabbit.svg";
import red_deer from "../../art/animals/red_deer.svg";
import shun from "../../art/animals/shun.svg";
import tiger from "../../art/animals/tiger.svg";

/** The site's mascots. */
export const pictures = new Map(
  Object.entries({ lion, tiger, shun, leopard, dog, eagle, red_deer, musk_deer, rabbit, chick }),
);

export function Portrait({ animal }: { animal: string }) {
  return <img class="portrait" src={pictures.get(animal)} alt="" />;
}

/** A panel that stands alone on its page. An `alert` is a heading that screen readers announce. */
export function Notice({ animal, alert, children }: { animal: string; alert?: string; children?: ComponentChildren }) {
  return (
    <div class="panel narrow centred">
      <Portrait animal={animal} />
      {alert && (
        <div role="alert">
          <h2>{alert}</h2>
        </div>
      )}
      {children}
    </div>
  );
}
