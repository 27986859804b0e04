const MOST_READ = 400;

/** What stays the same when a log line is repeated: its text with numbers, addresses and ids taken out. */
export function templateOf(line: string): string {
  return line
    .slice(0, MOST_READ)
    .replace(/\btmp\w{6,10}|[a-z]{0,20}\d[a-z\d]{0,64}/gi, '#')
    .replace(/#(?:[.:-]{1,2}#){1,20}/g, '#');
}
