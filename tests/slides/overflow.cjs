// usage: node overflow.cjs BROWSER DECK.html...
// Names each slide that overflows or cannot be read from afar. NODE_PATH must lead to Marp's modules.
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

/** Runs in the page. @returns {string[][]} What is wrong with each slide. */
function findProblems() {
  const smallestCode = 24;
  return [...document.querySelectorAll("foreignObject > section")].map((slide) => {
    const style = getComputedStyle(slide);
    const box = slide.getBoundingClientRect();
    const scale = box.width / slide.offsetWidth;
    const problems = new Set(scale > 0 ? [] : ["it is not laid out"]);
    for (const part of slide.querySelectorAll(":scope > :not(footer)")) {
      const { bottom, right } = part.getBoundingClientRect();
      const below = (bottom - box.bottom) / scale + parseFloat(style.paddingBottom);
      const beside = (right - box.right) / scale + parseFloat(style.paddingRight);
      if (below > 1) problems.add("too tall");
      if (beside > 1 || part.scrollWidth > part.clientWidth + 1) problems.add("too wide");
    }
    for (const code of slide.querySelectorAll("code")) {
      if (parseFloat(getComputedStyle(code).fontSize) < smallestCode) problems.add("small code");
    }
    for (const image of slide.querySelectorAll("img")) {
      if (image.naturalWidth === 0) problems.add("a picture is missing");
    }
    // Markdown takes a rule directly under a picture for a heading's underline.
    if (slide.querySelector("h2 img")) problems.add("two slides ran together");
    for (const link of slide.querySelectorAll('a[href^="#"]')) {
      if (!document.getElementById(link.hash.slice(1))) problems.add("a link leads nowhere");
    }
    return [...problems];
  });
}

/** @param {string} executablePath @param {string[]} decks */
async function main(executablePath, decks) {
  if (decks.length === 0) throw new Error("no deck was named");
  // Chromium's sandbox does not start for root, which CI is.
  const args = process.getuid() === 0 ? ["--no-sandbox"] : [];
  const browser = await puppeteer.launch({ executablePath, args, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    await page.emulateMediaType("print"); // On screen, only the current slide is laid out.
    page.on("request", (request) => {
      if (/^(file|data):/.test(request.url())) return;
      console.log(`a deck needs the network: ${request.url()}`);
      process.exitCode = 1;
    });
    for (const deck of decks) {
      await page.goto(pathToFileURL(deck).href, { timeout: 120_000 });
      const slides = await page.evaluate(findProblems);
      console.log(`${deck}: ${slides.length} slides`);
      if (slides.length === 0) process.exitCode = 1;
      slides.forEach((problems, index) => {
        if (problems.length === 0) return;
        console.log(`  slide ${index + 1}: ${problems.join(", ")}`);
        process.exitCode = 1;
      });
    }
  } finally {
    await browser.close();
  }
}

main(process.argv[2], process.argv.slice(3));
