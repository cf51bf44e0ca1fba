// The shapes that the modules share. Those from the server are made in app/service/.
// With no import or export, this file is no module, and so its types are global.

/** @typedef {Float64Array | number[]} Weights Unit after unit, each unit's bias last. */
/** @typedef {[number, number]} Point */
/** @typedef {import("lab/declared.js").Settings} Settings */
/** @typedef {import("lab/declared.js").View} View */
/** @typedef {Record<string, any>} Values Some of the settings or view parameters, by their public names. */
/** @typedef {{frame: number, visit: number, phase?: number}} Moment The frame on screen, the visits made, and `Now.phase`. */
/** @typedef {{visit: number, settings?: Values, weights?: number[], carry_on?: boolean}} Edit */
/** @typedef {{frame: number, visit: number, updates: number, size: number, weights: string, memory: string, seal?: string}} Checkpoint */
/** @typedef {{label: string, weights: number[], cut: number}} Pin */

/**
 * @typedef {object} OwnPoints
 * @property {number[][]} rows x₁, x₂ and the class
 * @property {string[]} [axes]
 * @property {string[]} [classes]
 * @property {string} [target] the name of a number to predict
 * @property {{names: string[], values: number[][]}} [inputs] the model's, where they are not the two coordinates
 * @property {string[]} [unused] a file's other columns
 * @property {boolean} [from_file]
 * @property {number[]} [window] the part of the plane that they were drawn in: left, right, bottom, top
 */

/**
 * @typedef {object} LabDocument The document that decides all that is on screen. See docs/links-and-files.md.
 * @property {number} version
 * @property {Values} settings only those that the user chose
 * @property {OwnPoints | null} points
 * @property {Edit[]} edits
 * @property {Moment} moment
 * @property {Values} view
 * @property {Pin[]} pins
 * @property {boolean} [recommend] asks the service for the lab's values. Its reply no longer has this
 * @property {[string, Values][]} [requested] changes for the service to make, likewise
 * @property {Checkpoint} [checkpoint] a frame that the run goes on from. See document/checkpoint.js
 * @property {string} [book] the textbook last chosen
 */

/** @typedef {Moment & {status: string, words: string, solved: string, summary: string, leftOut: string, cycleStart: number | null, trouble: Trouble | null}} Ending */

/**
 * @typedef {object} Trouble Why a network is stuck. See app/experiment/wording/stuck.py.
 * @property {string} cause
 * @property {{words: string, settings: Values, forgets: string[], is_new_attempt: boolean}[]} remedies
 * @property {number[][]} dead each dead unit's depth and place
 * @property {number[]} slopes each layer's, where they vanish
 */

/**
 * @typedef {object} Chunk Part of a run. The strings are arrays in base64.
 * @property {string} frames
 * @property {string | null} [memory] the optimizer's, after each frame
 * @property {number} firstVisit
 * @property {number} endVisit
 * @property {string | null} visited null where the order is as listed
 * @property {Ending | null} ending
 * @property {string} sampled
 */

/**
 * @typedef {object} Resolved A document, with its defaults and its scene as the service worked them out.
 * @property {Omit<LabDocument, "points">} document
 * @property {Settings} settings every setting, chosen or not
 * @property {Values} defaults
 * @property {boolean} startsAtOptimum
 * @property {any} scene null where the browser already has it
 * @property {string} run
 * @property {string[]} problems
 * @property {string[]} notes
 * @property {string[]} addresses
 * @property {Chunk | null} [chunk]
 * @property {OwnPoints} [points] those of `--data`
 * @property {string[]} [fileNotes]
 * @property {boolean} [isHistory] the frames come from the user's own training loop
 * @property {Edit[]} changes what each edit changes, with the settings that it brings along
 * @property {string[]} leftToTheLab settings that are fitted to the points, and that a link leaves unsaid
 * @property {string} [query] of the link that a scene inside the page was made for
 * @property {string | null} [lesson] the name of one that a published file opens over this scene
 * @property {Partial<LabDocument>} [later] the moment that it opens on, if that needs the engine
 */

/**
 * @typedef {object} Step What happened at a moment.
 * @property {"start" | "edit" | "update" | "visit" | "pass"} kind "pass" is a closing row of correct points
 * @property {number[]} points places among the training points
 * @property {number} passed correct points since the update before
 * @property {Weights} before
 * @property {Weights} after
 * @property {Weights} memory the optimizer's, before the update. Empty if it had none
 * @property {Settings} rule
 */

/**
 * @typedef {object} Now Everything that the parts of the page may know.
 * @property {LabDocument} doc
 * @property {() => LabDocument} snapshot the document to keep or pass on, which holds the weights on screen
 * @property {Resolved} resolved
 * @property {Lesson | null} lesson
 * @property {Answers} answers the student's choices and guesses in that lesson
 * @property {AnswerSheet} answerSheet those in every lesson
 * @property {OwnPoints | null} ownPoints if they are the ones on screen, as a hand has them
 * @property {boolean} hasLabPoints whether the document's points came with the lab itself, by `--data`
 * @property {Scene} scene
 * @property {FrameBuffer} buffer
 * @property {Moment} moment
 * @property {number} updates made up to that moment
 * @property {Weights} weights
 * @property {Weights} shown the weights as drawn, which glide toward `weights`
 * @property {Settings} settings those in force at this moment
 * @property {(visit: number) => Settings} settingsAt those in force once this many visits are made
 * @property {View} view the one in force, with every parameter
 * @property {Pin[]} pins
 * @property {Step} step
 * @property {number} phase how much of the coming step is told: 1 the point, 2 the verdict; 0 none
 * @property {Ending | null} ending set once the run is at its end
 * @property {boolean} isPlaying
 * @property {number} playCount how often the run has begun to play
 * @property {boolean} isOnline
 * @property {boolean} isFast too fast to follow single points
 * @property {boolean} isHeld a hand has set weights that are not part of the run
 * @property {boolean} isOnHandEdit the frame on screen is one that a hand made
 * @property {Map<string, any>} pendingSettings chosen, and not yet taken by the service
 * @property {boolean} isChanging a change is on its way
 * @property {boolean} isPending the screen shows points or changes that the service has yet to read
 * @property {Moment | null} sought a moment whose frames are on their way
 * @property {number} seekProgress the share of the way to it that the service has gone
 * @property {string[]} needsMet see document/options.js
 * @property {Host["can"]} can
 * @property {Host["address"]} address
 * @property {(move: keyof typeof import("lab/playback/moves.js").canDo) => boolean} canDo
 * @property {import("lab/state/replies.js").Replies} replies
 * @property {import("lab/playback/twins.js").Twins} twins
 */

/**
 * @typedef {object} Card As app/lessons/staging.py makes it.
 * @property {Words[]} title
 * @property {Words[]} text
 * @property {Words[]} question
 * @property {Words[]} answer
 * @property {Words[][]} [choices]
 * @property {number | null} [right] the number of a choice, from 1
 * @property {{name: string, value: number, within: number, format: import("lab/typing.js").GuessFormat} | null} [guess]
 * @property {"line" | "dot" | null} [room] what phones draw
 * @property {{src: string, alt: string} | null} [picture]
 * @property {boolean} [hasScene] without one, its picture stands alone
 * @property {CardNumber[]} [numbers]
 * @property {{setting: keyof Settings, label: string, stops: number[]} | null} [slider]
 * @property {number[]} scored the numbers of the lesson's cards that have a right answer
 * @property {LabDocument | null} before null for a broken card
 * @property {LabDocument | null} after
 * @property {{before: Values, after: Values}} [overlay] its `hide`, `conceal` and `speed`, which no document holds
 * @property {boolean} [hasLabPoints] whether its points are those of `--data`
 * @property {boolean} [reveals]
 * @property {boolean} [plays] whether the reveal plays the run
 * @property {boolean} [restarts] whether it plays from the run's start
 * @property {Record<string, number> | null} [task]
 * @property {string[]} faults
 * @property {string} lesson the lesson's title
 * @property {number} number
 * @property {number} count
 * @property {string | null} previous the names of the lesson's neighbours in its lecture
 * @property {string | null} next
 */

/** @typedef {{practice?: {answers: string, moment: Moment}}} CardAnswers A student's practice on one card. */
/** @typedef {{label: string, name: string, before: number | null, after: number}} CardNumber */
/** @typedef {Pick<Card, "number" | "title" | "question" | "choices" | "right" | "guess">} Reviewed */

/**
 * @typedef {object} Lesson The layer over the work. See document/lesson-layer.js.
 * @property {string} name
 * @property {string | null} text the file, for a teacher's own lesson
 * @property {OwnPoints} [points] as in its bookmark
 * @property {string} sheetKey its place in the answer sheet
 * @property {boolean} [isGraded] whether a gradebook records it
 * @property {boolean} [warns] whether Reveal was pressed with no answer, which the gradebook would count as a miss
 * @property {boolean} [showsRun] whether its line and path are shown, though the card conceals them
 * @property {"write" | "scene" | "try"} [draftMode] the editor's. While it sets the scene, the page is the plain lab
 * @property {Card} card
 * @property {Reviewed[]} [review] its questions, while the score is shown in place of its last card
 * @property {"asked" | "playing" | "revealed"} stage a reveal that plays the run gives its answer on arrival
 * @property {Record<string, CardAnswers>} answers by the lesson's name and the card's number, as in "xor-wall 2"
 * @property {LabDocument} work what lies under it, and comes back when it is left
 */

/**
 * @typedef {object} Bookmark A lesson as a link or a file holds it. The card is made again from this.
 * @property {string} name
 * @property {string | null} text
 * @property {number} card
 * @property {boolean} [revealed]
 * @property {OwnPoints} [points] those of `--data` in the lab where it was saved
 * @property {Lesson["answers"]} [answers]
 * @property {AnswerSheet} [sheet] takes the place of the page's own answers to the same lessons
 */

/** @typedef {ReturnType<typeof import("lab/state/actions.js").actionsOf>} Actions */

/**
 * @typedef {object} Part One part of the page, which a function makes from the `Actions`. A tab is a part that is
 *   shown, painted and drawn only while it is open.
 * @property {(now: Now) => void} [paint] at every painted frame
 * @property {(now: Now) => void} [show] about ten times a second, and at rest
 * @property {(now: Now, viewport: Viewport, sketch: Sketch) => void} [draw] adds to the picture
 * @property {(now: Now) => boolean} [hidesRun] whether the picture leaves out the run's own line and its marks
 * @property {(now: Now) => {depth: number, unit: number} | null} [unitInView] one whose map the picture shows. The
 *   inputs are at depth −1
 * @property {(key: string, now: Now) => string | undefined} [commandOfKey] takes a key from its usual job
 * @property {import("lab/picture/stage.js").PointTool} [pointTool] takes the presses on the picture
 * @property {Record<string, (value: string, now: Now) => unknown>} [commands] by a button's `data-action`
 */

/**
 * @typedef {object} Host Carries messages, as JSON text, between the page and the Python service.
 * @property {(listener: HostListener) => void} start
 * @property {(text: string) => void} send only between `connected` and `lost`
 * @property {{engine: boolean, address: boolean, storage: boolean, gif: boolean, classroom?: boolean, room?: boolean,
 *   publish?: boolean}} can
 *   whether it can train, keep the work in the address bar, store it for a reload, make a GIF, be opened to a class,
 *   hold a room, and publish a file
 * @property {(op: string, given: object) => Promise<any>} [recall] a reply that it has without the service, or else `Offline`
 * @property {() => Promise<object>} [kit] what a published file is made from, for the service to make another
 * @property {string | null} address where others can open this lab, if anywhere
 * @property {(lab: Lab) => (Part & {open?: () => Promise<void>})[]} [parts] what the host itself adds to the page. One
 *   with `open` shows the first scene.
 */

/**
 * @typedef {object} HostListener
 * @property {(text: string) => void} receive
 * @property {() => void} connected to a service that knows nothing of this page yet
 * @property {(words: string) => void} lost or not there yet, with the reason for the user
 */
