// The slider and the play button, which spread the wavefront leg by leg.
import { byId, setText } from "./dom";
import type { Session } from "./session";
import type { Frame } from "./stage";

const SECONDS_IN_ALL = 5;
const MOST_SECONDS_A_LEG = 3;

export class Timeline {
  private readonly slider = byId<HTMLInputElement>("wave");
  /** From 0 to 1. At 1 the wave is gone and the whole route shows. */
  private progress = 1;
  private isPlaying = false;

  constructor(
    private readonly session: Session,
    private readonly onChange: () => void,
  ) {
    this.slider.addEventListener("input", () => {
      this.set(this.slider.valueAsNumber / Number(this.slider.max), false);
    });
    byId("play").addEventListener("click", () => {
      this.set(this.progress % 1, !this.isPlaying);
      if (this.isPlaying) requestAnimationFrame((now) => this.advance(now, now));
    });
  }

  finish(): void {
    this.set(1, false);
  }

  /** The leg whose distances are on show. */
  get leg(): number {
    return this.progress < 1 ? Math.floor(this.progress * this.legs) : 0;
  }

  /** What to draw, with the label beside the slider set to match. */
  spreading(): Frame["spreading"] {
    const { leg, legs } = this;
    if (this.progress === 1 || !this.session.answer) {
      setText("wave-label", "Wavefront");
      return null;
    }
    const wave = this.session.wave(leg);
    // The wave waits a moment at each end of a leg.
    const share = Math.min((this.progress * legs - leg) * 1.1, 1);
    const reach = Math.fround((wave?.length ?? 0) * share);
    const shown = wave && `${wave.unit} ${wave.length > 1 ? Math.floor(reach) : reach.toFixed(2)}`;
    const state = shown ?? (this.session.lacksWave(leg) ? "no wavefront" : "…");
    setText("wave-label", legs > 1 ? `Leg ${leg + 1}/${legs}, ${state}` : `At ${state}`);
    return { leg, wave, reach };
  }

  private get legs(): number {
    return Math.max(this.session.answer?.legEnds.length ?? 0, 1);
  }

  private advance(before: number, now: number): void {
    if (!this.isPlaying) return;
    const { session, leg, legs } = this;
    const isReady = !session.answer || session.wave(leg) !== null || session.lacksWave(leg);
    const seconds = Math.max(Math.min(SECONDS_IN_ALL, MOST_SECONDS_A_LEG * legs), legs);
    const progress = this.progress + (isReady ? (now - before) / 1000 / seconds : 0);
    this.set(Math.min(progress, 1), progress < 1);
    requestAnimationFrame((next) => this.advance(now, next));
  }

  private set(progress: number, isPlaying: boolean): void {
    this.progress = progress;
    this.isPlaying = isPlaying;
    this.slider.valueAsNumber = Math.round(progress * Number(this.slider.max));
    setText("play", isPlaying ? "Pause" : "Play");
    this.onChange();
  }
}
