const strokes = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M17 5l-7 7 7 7M6 5v14",
  last: "M7 5l7 7-7 7M18 5v14",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  check: "M5 12.5l4.5 4.5L19 7.5",
  warning: "M12 4l9 16H3zM12 10v4M12 17h0",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  book: "M12 6c-2-1.5-5-2-8-1.5v14c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-14c-3-.5-6 0-8 1.5zM12 6v14",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3.5 5M17 6h3c0 3-1 5-3.5 5M12 14v6M8 20h8",
  history: "M12 3.5a8.5 8.5 0 1 0 .01 0M12 7v5l3.5 2",
  person: "M12 4a4 4 0 1 0 .01 0M4.5 20c1-6.5 14-6.5 15 0",
  friends: "M9 5a3.5 3.5 0 1 0 .01 0M2.5 19.5c1-6 12-6 13 0M15.5 5.3a3.5 3.5 0 0 1 0 6.4M18 15c2 .7 3.2 2.2 3.5 4.5",
  phone:
    "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 18h0M3.5 9c-1 2-1 4 0 6M20.5 9c1 2 1 4 0 6",
  globe: "M12 3.5a8.5 8.5 0 1 0 .01 0M12 3.5c-5 5-5 12 0 17 5-5 5-12 0-17M3.5 12h17",
  smile: "M12 3.5a8.5 8.5 0 1 0 .01 0M8.5 14c1.5 2.7 5.5 2.7 7 0M9.3 9.5v.5M14.7 9.5v.5",
  eye: "M2.5 12c5-8.5 14-8.5 19 0-5 8.5-14 8.5-19 0zM12 9a3 3 0 1 0 .01 0",
  shield: "M12 3l7.5 3v5c0 5-3 8.5-7.5 10-4.5-1.5-7.5-5-7.5-10V6zM8.7 12l2.4 2.4 4.3-4.7",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  home: "M4 11l8-7 8 7M6 9.5V20h12V9.5M10 20v-6h4v6",
  die: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  dots: "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  box: "M3.5 5h17v4h-17zM5 9v11h14V9M10 13h4",
  key: "M8 12a4 4 0 1 0 .01 0M11 13l8.5-8.5M16 8l3 3",
  crown: "M4 8l4.5 4L12 5.5 15.5 12 20 8l-1.5 10h-13z",
};

export type IconName = keyof typeof strokes;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={strokes[name]} />
    </svg>
  );
}
