// Learn: starting a quiz, carrying its replies, and the timer.

import { address, fill, go, note, withForm } from "./address.js";
import { recall, remember } from "./memory.js";
import { Places } from "./places.js";
import { focusOn, View } from "./view.js";

const SEEDS = 100_000;
const LASTING = "localStorage";

// The quiz that is under way outlives its tab. A finished one does not: it shows every answer.
const unfinished = () => JSON.parse(recall("unfinished quiz", LASTING) ?? "{}");

function repliesTo(fields) {
  const { quiz, replies } = unfinished();
  return (quiz === String(fields) ? replies : recall(`replies ${fields}`)) ?? "";
}

function keepReplies(fields, replies) {
  remember(`replies ${fields}`, replies);
  remember("unfinished quiz", JSON.stringify({ quiz: String(fields), replies }), LASTING);
  remember("draft", "", LASTING);
  if (!replies) remember("deadline", "", LASTING);
}

// A draft is a reply that is typed and not yet sent. It belongs to one part of one question.
const partOf = ({ form }) => `${address()} ${new FormData(form).getAll("given").length}`;

function keepDraft(field) {
  remember("draft", JSON.stringify([partOf(field), field.value]), LASTING);
}

function restoreDraft(field) {
  const [part, text] = JSON.parse(recall("draft", LASTING) ?? "[]");
  if (field && part === partOf(field)) field.value = text;
}

export class QuizSettings extends View {
  constructor(section) {
    super(section);
    this.form = section.querySelector("form");
    this.places = new Places(section);
    this.form.addEventListener("input", () => note(withForm(this.form)));
    this.form.addEventListener("submit", () => {
      const fields = withForm(this.form, new URLSearchParams({ view: "quiz" }));
      if (!fields.has("seed")) fields.set("seed", Math.floor(Math.random() * SEEDS));
      keepReplies(fields, "");
      remember(`set here ${fields}`, "yes");
      go(fields);
    });
  }

  follow(fields) {
    fill(this.form, fields);
    this.form.querySelector("details").open ||= fields.has("topic");
    const { quiz } = unfinished();
    Object.assign(this.section.querySelector("[data-resume]"), { hash: quiz ?? "", hidden: !quiz });
    this.places.restore();
  }
}

// The address names the quiz and nothing else, so a link to it gives away no answer.
// Only the tab in which the quiz was set offers the worksheet, which has the answer key.
export class QuizView extends View {
  constructor(section) {
    super(section);
    this.reply.addEventListener("input", ({ target }) => keepDraft(target));
    section.addEventListener("submit", ({ target, submitter }) => {
      const replies = String(new URLSearchParams(new FormData(target, submitter)));
      keepReplies(address(), replies);
      this.request(`${address()}&${replies}`, { focus: true });
    });
  }

  follow(fields) {
    this.reply.replaceChildren(); // or an earlier quiz's timer could answer for this one
    this.section.querySelector("[data-download]").hidden = !recall(`set here ${fields}`);
    this.request(`${fields}&${repliesTo(fields)}`, { focus: true });
  }

  // On a touch screen, a new question is to be read before the keyboard covers it.
  show(html, manner) {
    super.show(html, manner);
    restoreDraft(this.reply.querySelector("[name=reply]"));
    const isOver = this.reply.querySelector(".score") && unfinished().quiz === String(address());
    if (isOver) for (const key of ["unfinished quiz", "deadline"]) remember(key, "", LASTING);
    const top = this.reply.querySelector("[data-top]");
    if (top && matchMedia("(pointer: coarse)").matches) focusOn(top);
  }
}

// <count-down>: one deadline holds for all the parts of a question, and across a reload.
customElements.define("count-down", class extends HTMLElement {
  connectedCallback() {
    const question = `${address()} ${this.dataset.question}`;
    const [timed, deadline] = JSON.parse(recall("deadline", LASTING) ?? "[]");
    this.deadline = timed === question ? deadline : Date.now() + 1000 * this.dataset.seconds;
    remember("deadline", JSON.stringify([question, this.deadline]), LASTING);
    this.ticker = setInterval(() => this.tick(), 200);
  }

  disconnectedCallback() {
    clearInterval(this.ticker);
  }

  tick() {
    const left = Math.max(0, Math.ceil((this.deadline - Date.now()) / 1000));
    this.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    this.classList.toggle("nearly-up", left <= 5);
    if (left || this.closest("[hidden]")) return;
    clearInterval(this.ticker);
    this.closest(".reply").querySelector("[value=time]").click();
  }
});
