/** What one probe of an application leaves for the next. */
export class Lessons {
  /** By step, the labels of the inputs that can be made new. They are found by trying. */
  readonly freshInputs = new Map<string, string[]>();
  /** Rises with each write, until the application is rewound. */
  serial = 1;
}
